test("two versions give the gates of gates diff, with those that need action first", async () => {
  const { changes } = await answerOf("diff.json");
  const page = await load("kubernetes?from=1.32&to=1.34");
  same(page.shown().toSorted(), changes.map((change) => change.gate).toSorted());
  const needAction = changes.filter(({ from, to }) => from && (!to || from.default !== to.default || (to.locked && !from.locked)));
  same(page.shown().slice(0, needAction.length).toSorted(), needAction.map((change) => change.gate).toSorted());
  same(page.visible(".state.urgent").length, needAction.length);
  same(page.text("#gate-SidecarContainers .state"), "Locked: Beta, on by default → GA, locked on");
  page.set("version", "1.33");
  same(page.window.location.search, "?version=1.33");
});

test("a version has the gates of gates list, and narrows by stage and default", async () => {
  const { gates } = await answerOf("list-1.33.json");
  const page = await load("kubernetes?version=1.33");
  same(page.shown(), gates.map((gate) => gate.name));
  page.set("stage", "beta");
  page.set("default", "off");
  const betaAndOff = gates.filter(({ specs }) => specs.at(-1).stage === "Beta" && !specs.at(-1).default);
  same([page.shown(), betaAndOff.length], [betaAndOff.map((gate) => gate.name), 15]);
});

test("a search does not match the words of the bars", async () => {
  same((await load("kubernetes?q=off")).shown().filter((name) => !/off/i.test(name)), []);
});

test("a gate that a version lacks is still found, with the reason", async () => {
  same((await load("kubernetes?version=1.34&q=AppArmor")).text("#gate-AppArmor .state"), "Removed in 1.33");
  same((await load("kubernetes?version=1.26&q=SidecarContainers")).text("#gate-SidecarContainers .state"), "Comes in 1.28");
  same((await load("kubernetes?from=1.32&to=1.34&q=LegacySidecar")).text(".state"), "In neither version. Removed in 1.34");
  same((await load("history?version=1.5&stage=removed")).shown(), ["LegacyNames"]);
  same((await load("history?version=1.4")).texts(".state"), ["In 1.4: GA, locked on", "In 1.4: Beta, on by default", "In 1.4: Alpha, off by default"]);
});

test("dependencies are those of the version", async () => {
  const page = await load("kubernetes?q=ProcMountType");
  same(page.text("#gate-ProcMountType .needs"), "Depends on UserNamespacesSupport");
  page.set("version", "1.26");
  same(page.text("#gate-ProcMountType .needs"), "");
  page.set("version", "1.35");
  await page.click("#gate-ProcMountType .needs a");
  same([page.isOnScreen("#gate-UserNamespacesSupport"), page.window.location.search], [true, "?version=1.35"]);
});

test("a page from one version of the source says what it lacks of earlier ones", async () => {
  has((await load("source?version=1.4")).text("#incomplete"), "are missing");
  has((await load("source?from=1.4&to=1.5")).text("#incomplete"), "are missing");
  same((await load("source?version=1.5")).text("#incomplete"), "");
  same((await load("history?version=1.4")).text("#incomplete"), "");
});

test("a page with no descriptions says so, and KEPs lend their titles", async () => {
  has((await load("kubernetes?q=encrypt")).text("#nothing"), "no descriptions");
  has((await load("with-keps?q=encrypt")).shown(), "KMSv2");
  same((await load("source?q=zzz")).text("#nothing"), "Nothing matches.");
});

test("each of Kubernetes' gates links to its documentation", async () => {
  const page = await load("kubernetes");
  const docs = (name) => page.one(`#gate-${name} a[href^="https://kubernetes.io"]`).href.split("/").slice(-2).join("/");
  same([docs("WatchList"), docs("AppArmor")], ["feature-gates/#WatchList", "feature-gates-removed/#AppArmor"]);
  same((await load("source")).visible('a[href^="https://kubernetes.io"]').length, 0);
});
