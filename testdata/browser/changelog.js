test("without a script the page is whole", async () => {
  const everything = (await load("release")).shown();
  const page = await load("no-script#pr-42");
  same([page.shown(), page.visible("form").length], [everything, 0]);
  same(page.style("#pr-42").backgroundColor, "rgb(255, 248, 220)");
});

test("text stays text", async () => {
  const page = await load("release");
  same([page.window.hit, page.visible("#pr-42 img, a[href^=javascript], [onmouseover]").length], [undefined, 0]);
  has(page.text("#pr-42"), "<img src=x");
});

test("Action required has removed, locked and switched gates, and known issues", async () => {
  const page = await load("release?urgent=1");
  same(page.shown(), ["pr-45", "LegacyNames", "StrictSchemas", "WidgetCache"]);
  same([page.text("#known-issues .prose"), page.text("#highlights")], ["Resizing may stall.", ""]);
});

test("Action required says what it covers, and the header counts it", async () => {
  const page = await load("whole");
  same([page.text("#covers"), page.text("header p").split(" · ").at(-1)], ["", "Action required: 3"]);
  page.set("urgent", true);
  ["urgent (0)", "default changed (1)", "security fixes (1)", "known issues", "Other notes may affect you"].forEach((part) => has(page.text("#covers"), part));
  same(page.visible("[data-item]").length, 3);
});

test("a page with every part lists each, and can be searched and filtered", async () => {
  const page = await load("whole");
  same(page.texts("nav a"), ["Security", "Known Issues", "Highlights", "Feature Gates", "Bug or Regression", "Uncategorized", "Contributors", "Downloads"]);
  for (const [query, section] of [["CVE-2026", "security"], ["stall", "known-issues"], ["@dev-e", "contributors"], ["linux-amd64", "downloads"]]) {
    page.set("q", query);
    has(page.visible("main > section").map((element) => element.id), section);
  }
  for (const size of [phone, { medium: "print", width: 700 }]) {
    same((await load("whole", size)).document.documentElement.scrollWidth <= size.width, true);
  }
});

test("notes with no kind can be chosen", async () => {
  same((await load("whole?kind=Uncategorized")).shown(), ["pr-71"]);
});

test("a search finds a gate by its state", async () => {
  for (const [query, want] of [["removed", ["LegacyNames", "pr-46"]], ["locked", ["LegacyNames", "StrictSchemas"]], ['"on by default"', ["StrictSchemas", "WidgetCache"]], ["added alpha", ["BatchResize"]]]) {
    same((await load(`release?q=${query}`)).shown(), want);
  }
});

test("an apostrophe may be curly in the search or in the note", async () => {
  for (const query of ["doesn’t", "doesn't", "won't", "in-place"]) {
    same((await load(`whole?q=${query}`)).shown(), ["pr-71"]);
  }
});

test("a link leads to one note, gate or section, and marks it", async () => {
  for (const [id, marked] of [["pr-120", "pr-120"], ["gate-BatchResize", "gate-BatchResize"], ["pr-52", "pr-51"]]) {
    const page = await load(`release#${id}`, phone);
    same([page.one(".target").id, page.isOnScreen(".target")], [marked, true]);
    same(page.style(".target").backgroundColor, "rgb(255, 248, 220)");
  }
  same((await load("release#bug-or-regression")).text(".target"), "Bug or Regression");
  same((await load("by-sig#sig-cli-bug-or-regression")).text(".target"), "Bug or Regression");
});

test("a link wins over a filter that hides its target", async () => {
  const page = await load("release?sig=node#pr-120");
  same([page.isOnScreen("#pr-120"), page.window.location.search], [true, ""]);
});

test("a control copies the link, without the filters", async () => {
  const page = await load("release?sig=node");
  let copied;
  page.window.navigator.clipboard.writeText = async (text) => (copied = text);
  await page.click("#pr-42 .anchor");
  same([copied, page.one(".target").id, page.visible(".copied").length], [`${location.origin}/pages/screen/release#pr-42`, "pr-42", 1]);
});

test("a gate change is told in words", async () => {
  const page = await load("release");
  same(page.text("#gate-WidgetCache .state"), "Alpha, off by default → Beta, on by default");
  has(page.text("#gate-WidgetCache"), "Serves widget reads from memory.");
  has(page.text("#gate-WidgetCache .advice"), "To keep it off");
  has(page.text("#gate-WidgetCache blockquote"), "Promoted WidgetCache to beta.");
  has(page.text("#gate-LegacyNames .advice"), "Delete any setting");
  has(page.text("#gate-StrictSchemas .advice"), "always on");
  has(page.text("#gate-BatchResize .advice"), "off unless you set");
});

test("an entry that a patch edits in place goes from on to off", async () => {
  same((await load("patch")).text(".history"), "Beta, on (v1.5.0) → Beta, off (v1.5.1)");
});

test("each note counts once, and the header agrees", async () => {
  for (const name of ["release", "by-sig"]) {
    const page = await load(name);
    has(page.text("header p"), "Notes: 37 ");
    same(page.text("#count"), "Showing all 37 notes and 4 gate changes");
    const ids = [...page.document.querySelectorAll("[id]")].map((element) => element.id);
    same(ids.length, new Set(ids).size);
    page.set("sig", "apps");
    same(page.text("#count"), "Showing 1 of 37 notes and 1 of 4 gate changes");
  }
  const page = await load("release?q=component-base");
  same([page.visible("tbody tr").length, page.text("#nothing")], [1, ""]);
});

test("the kind Bug is its whole section", async () => {
  for (const kind of ["bug", "regression"]) {
    same((await load(`release?kind=${kind}`)).shown(), ["pr-42", "pr-51", "pr-5"]);
  }
});

test("a search finds a number, a phrase or an address", async () => {
  const page = await load("release");
  for (const [query, want] of [
    ["#5", ["pr-5"]],
    ["#52", ["pr-51"]],
    ["PR #5", ["pr-5"]],
    ["(#5)", ["pr-5"]],
    ["pull request 5", ["pr-5"]],
    ["example/widgets#5", ["pr-5"]],
    ["widgetctl run", ["pr-51", "pr-5"]],
    ["https://github.com/example/widgets/pull/5/files", ["pr-5"]],
    ["CRASH fixed", ["pr-42"]],
    ["(.*", []],
    ['"widgetctl run"', ["pr-5"]],
  ]) {
    page.set("q", query);
    same(page.shown(), want);
  }
  same(page.texts("mark"), ["widgetctl", "run"]);
});

test("highlights keep their details and images", async () => {
  const page = await load("release");
  same([page.text("summary"), page.visible("img").map((image) => image.naturalWidth)], ["How to measure", [1]]);
  has(page.text("#highlights a"), "Image: A chart");
  page.set("q", "--all-containers");
  same(page.texts("mark"), ["--all-containers"]);
});

test("paper has whole commands", async () => {
  const page = await load("release", { medium: "print", width: 700 });
  page.window.dispatchEvent(new page.window.Event("beforeprint"));
  const [command] = page.visible("pre");
  same(command.scrollWidth, command.clientWidth);
});

test("two links to one KEP are one", async () => {
  same((await load("release")).texts("#pr-41 .meta a").filter((label) => label.startsWith("KEP")), ["KEP-77"]);
});

test("a phone starts with the urgent note, and has readable tables", async () => {
  const page = await load("release", phone);
  same(page.isOnScreen("#pr-45"), true);
  same(page.visible("#dependencies td").map((cell) => cell.offsetWidth > 300 && cell.offsetHeight < 30), [true, true, true]);
});
