test("two versions give the gates of gates diff, with those that need action first", async () => {
  const { changes } = await answerOf("diff.json");
  const page = await load("kubernetes?from=1.32&to=1.34");
  same(page.shown().toSorted(), changes.map((change) => change.gate).toSorted());
  const needAction = changes.filter(({ from, to, backdated }) => backdated || from && (!to || from.default !== to.default || (to.locked && !from.locked)));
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

test("a search matches a gate's state as it is shown, and not the words of its bar", async () => {
  const page = await load("kubernetes?from=1.32&to=1.33");
  const states = Object.fromEntries(page.shown().map((name) => [name, page.text(`#gate-${name} .state`)]));
  for (const words of ["removed", "locked", "on by default"]) {
    page.set("q", `"${words}"`);
    const saying = Object.keys(states).filter((name) => `${name} ${states[name]}`.toLowerCase().includes(words));
    same([page.shown().filter((name) => name in states), saying.length > 1], [saying, true]);
  }
  same((await load("kubernetes?version=1.34&q=alpha")).shown().includes("SidecarContainers"), false);
});

test("a search takes a setting, a flag or a hyphen", async () => {
  const page = await load("kubernetes");
  for (const query of ["NodeSwap=true", "NodeSwap: false", "--feature-gates=NodeSwap=true"]) {
    page.set("q", query);
    same(page.shown(), ["NodeSwap"]);
  }
  page.set("q", "NodeSwap=true,KMSv1=false");
  same(page.shown(), ["KMSv1", "NodeSwap"]);
  page.set("q", "in-place");
  has(page.shown(), "InPlacePodVerticalScaling");
});

test("a chosen version becomes one end of a comparison, and both ends are named", async () => {
  for (const [end, version, want] of [["to", "1.36", "from 1.33 to 1.36"], ["from", "1.29", "from 1.29 to 1.33"]]) {
    const page = await load("kubernetes?version=1.33");
    page.set(end, version);
    has(page.text("#comparison"), want);
  }
  has((await load("kubernetes?to=1.36")).text("#comparison"), "from 1.35 to 1.36");
  same((await load("kubernetes?version=1.33")).text("#comparison, .group"), "");
});

test("a comparison has headings with counts, and says how a gate ended and what a lock is", async () => {
  const page = await load("kubernetes?from=1.29&to=1.33");
  const counts = page.texts(".group h2").map((heading) => Number(heading.match(/\((\d+)\)/)[1]));
  same([counts.reduce((a, b) => a + b), page.texts(".group h2")[0].split(" ")[0]], [page.shown().length, "Removed"]);
  same(page.text("#gate-ValidatingAdmissionPolicy .state"), "Removed in 1.32 after it went GA and was locked on. In 1.29 it was Beta, off by default");
  same(page.text("#gate-CPUManager .state"), "Removed in 1.33 after it went GA and was locked on");
  has(page.text(".group p"), "A locked gate always has its default");
  page.set("q", "Validating");
  same(page.texts(".group h2"), ["Removed (1)"]);
});

test("a comparison that cannot be made as asked gets a plain sentence", async () => {
  const swapped = await load("kubernetes?from=1.34&to=1.33");
  same(swapped.text(".message"), "1.34 comes after 1.33, so these are the changes from 1.33 to 1.34.");
  same(swapped.shown(), (await load("kubernetes?from=1.33&to=1.34")).shown());
  has((await load("kubernetes?from=1.33&to=1.33")).text(".message, #nothing"), "nothing to compare");
  same((await load("kubernetes?from=1.33&to=1.33")).visible(".message, #nothing").length, 1);
  same((await load("kubernetes?to=1.37")).text(".message"), "This page covers 1.26 to 1.36, and has no version “1.37”.");
});

test("a new gate that changes a default is ranked and drawn alike on both pages", async () => {
  const gates = await load("kubernetes?from=1.32&to=1.33");
  same(gates.text("#gate-GitRepoVolumeDriver .state.urgent"), "Default changed: on by default, with no gate → Deprecated, off by default");
  const stretch = (page, name) => [page.one(`#gate-${name} .backdated`).className, page.style(`#gate-${name} .backdated > span`).borderTopStyle, page.texts(`#gate-${name} .history span`)[0]];
  same(stretch(gates, "GitRepoVolumeDriver"), ["none on backdated", "dotted", "No gate, on (until 1.32)"]);
  same((await load("kubernetes?version=1.32")).shown().includes("GitRepoVolumeDriver"), false);

  const want = ["none on backdated", "dotted", "No gate, on (until 1.5)"];
  const changelog = await load("whole?urgent=1");
  same([changelog.text("#gates h3"), stretch(changelog, "OldVolumes")], ["Default Changed", want]);
  has(changelog.text("#gate-OldVolumes .advice"), "goes from on to off");
  same(stretch(await load("whole-gates"), "OldVolumes"), want);
});

test("an address may name a gate alone, in any case", async () => {
  for (const hash of ["NodeSwap", "gate-nodeswap"]) {
    const page = await load(`kubernetes#${hash}`);
    same([page.one(".target").id, page.isOnScreen(".target"), page.text("#notice")], ["gate-NodeSwap", true, ""]);
  }
});

test("a gate that a version lacks is still found, with the reason", async () => {
  same((await load("kubernetes?version=1.34&q=AppArmor")).text("#gate-AppArmor .state"), "Removed in 1.33 after it went GA and was locked on");
  same((await load("kubernetes?version=1.26&q=SidecarContainers")).text("#gate-SidecarContainers .state"), "Comes in 1.28");
  same((await load("kubernetes?from=1.32&to=1.34&q=LegacySidecar")).text(".state"), "In neither version. Removed in 1.34 after it was deprecated, off by default");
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
