const phone = { width: 375, height: 667 };

for (const [name, filter, first, second, link] of [
  ["release", "sig", "node", "cli", 'nav a[href="#feature"]'],
  ["kubernetes", "stage", "beta", "alpha", "#gate-WatchList .anchor"],
]) {
  test(`${name}: Back gives the earlier view`, async () => {
    const page = await load(name);
    const everything = page.shown();
    page.set(filter, first);
    const earlier = page.shown();
    await page.click(link);
    page.set(filter, second);
    same(page.window.location.search + page.window.location.hash, `?${filter}=${second}`);
    await page.back();
    same([page.shown(), page.one("form").elements[filter].value], [earlier, first]);
    await page.back();
    await page.back();
    same(page.shown(), everything);
  });

  test(`${name}: paper shows what is on, and states the filter`, async () => {
    const page = await load(`${name}?${filter}=${first}`, { medium: "print", scheme: "dark", width: 700 });
    const on = page.style(".life .beta.on > span");
    same([on.printColorAdjust, on.backgroundColor, on.color], ["exact", "rgb(11, 92, 196)", "rgb(255, 255, 255)"]);
    has(page.text("#filtered").toLowerCase(), `filtered by ${filter}: ${first}. showing `);
    same([page.style("[data-key]").breakInside, page.visible("aside, .anchor").length], ["avoid", 0]);
  });

  test(`${name}: the legend is whole, and all bars share one axis`, async () => {
    const page = await load(name);
    ["on by default", "off by default", "locked", "removed", "▲"].forEach((part) => has(page.text(".legend"), part));
    const ticks = page.visible(".axis li").map((tick) => tick.getBoundingClientRect());
    for (const segment of page.visible(".life li")) {
      const { left, right } = segment.getBoundingClientRect();
      same([left - ticks[segment.dataset.first - 1].left, right - ticks[segment.dataset.last - 1].right].map((gap) => Math.abs(gap) < 1), [true, true]);
    }
  });

  test(`${name}: on a phone the filters stay within reach`, async () => {
    const page = await load(name, phone);
    same(page.document.documentElement.scrollWidth <= 375, true);
    page.window.scrollTo(0, 2000);
    same([page.isOnScreen("[name=q]"), page.visible("select").length], [true, 0]);
    await page.click("#toggle");
    same(page.isOnScreen(`[name=${filter}]`), true);
  });

  test(`${name}: on a phone a link or Escape closes the filters, and all is big enough to tap`, async () => {
    const page = await load(name, phone);
    await page.click("#toggle");
    const smallest = (selector) => Math.min(...page.visible(selector).flatMap((target) => [target.offsetWidth, target.offsetHeight]));
    same([smallest("aside :is(button, select, [type=search], .check, a), .anchor") >= 44, smallest(".meta a") >= 24], [true, true]);
    page.document.body.dispatchEvent(new page.window.KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    same([page.visible("select").length, page.document.activeElement.id], [0, "toggle"]);
    const target = page.visible("[data-name]").at(-2).id;
    for (const follow of [() => page.click(`#${target} .anchor`), async () => { page.window.location.hash = target.toLowerCase(); await pause(); }]) {
      await page.click("#toggle");
      await follow();
      same([page.visible("select").length, page.isOnScreen(`#${target}`)], [0, true]);
    }
  });

  test(`${name}: the axis is the head of a table on paper, and so is on each sheet`, async () => {
    const page = await load(name, { medium: "print", width: 700 });
    same([".timeline", ".ruler"].map((selector) => page.style(selector).display), ["table", "table-header-group"]);
    same([page.style(".ruler").breakInside, page.box(".axis").width], ["avoid", page.box(".life").width]);
  });

  test(`${name}: on and off differ in forced colours`, async () => {
    const page = await load(name, { medium: "forced" });
    const [on, off] = [".life .on > span", ".life .alpha:not(.on) > span"].map((selector) => page.style(selector));
    same([on.forcedColorAdjust, on.backgroundColor, off.backgroundColor], ["none", "rgb(0, 0, 0)", "rgb(255, 255, 255)"]);
  });

  test(`${name}: light and dark`, async () => {
    same((await load(name)).style("body").backgroundColor, "rgb(255, 255, 255)");
    same((await load(name, { scheme: "dark" })).style("body").backgroundColor, "rgb(18, 21, 26)");
  });
}

test("the title names the project", async () => {
  same((await load("release")).document.title, "widgets v1.5.0 changelog");
  same((await load("source")).text("h1"), "widgets feature gates");
  same((await load("history")).text("h1"), "widgets feature gates");
  same((await load("another")).text("h1"), "Feature gates");
  same((await load("kubernetes")).document.title, "Kubernetes feature gates");
});

test("a search shows its first hit, with an exact name first and the matches marked", async () => {
  for (const size of [{}, phone]) {
    const page = await load("kubernetes", size);
    page.window.scrollTo(0, 20000);
    page.set("q", "sidecarcontainers");
    same(page.shown(), ["SidecarContainers", "LegacySidecarContainers"]);
    same(page.texts("mark"), ["SidecarContainers", "SidecarContainers"]);
    page.window.scrollTo(0, 20000);
    page.set("q", "dra");
    same(page.isOnScreen(`#gate-${page.shown()[0]}`), true);
    page.set("q", "");
    same([page.shown()[0], page.visible("mark").length], ["APIListChunking", 0]);
  }
  same((await load("release?q=WidgetCache")).shown(), ["WidgetCache", "pr-41"]);
  same((await load("release?q=StrictSchemas")).shown(), ["StrictSchemas", "pr-45"]);
});

test("one run of typing is one step back", async () => {
  const page = await load("release");
  ["c", "cr", "crash"].forEach((text) => page.set("q", text));
  await page.back();
  same(page.window.location.search, "");

  const longer = await load("release?q=fixed");
  ["fixed ", "fixed c"].forEach((text) => longer.set("q", text));
  longer.one("[name=q]").dispatchEvent(new longer.window.Event("change"));
  longer.set("q", "topic");
  await longer.back();
  same(longer.window.location.search, "?q=fixed+c");
  await longer.back();
  same(longer.window.location.search, "?q=fixed");
});

test("an address may spell a filter as people do", async () => {
  for (const sig of ["api-machinery", "API+Machinery", "sig/api-machinery"]) {
    same((await load(`release?sig=${sig}`)).shown(), ["pr-45", "StrictSchemas"]);
  }
  same((await load("release?SIG=Node&kind=Feature&urgent=0")).shown(), ["WidgetCache", "BatchResize", "pr-43", "pr-41"]);
  const page = await load("kubernetes?stage=Stable&version=v1.33.2&utm_source=x");
  has(page.text("#filtered"), "Version: 1.33, Stage: GA");
  same(page.text("#notice"), "");
});

test("a filter that the page lacks is named", async () => {
  has((await load("release?sig=wizardry")).text("#notice"), "no sig “wizardry”");
  has((await load("release?stage=beta")).text("#notice"), "no stage “beta”");
  has((await load("kubernetes?version=1.3")).text("#notice"), "no version “1.3”");
  has((await load("kubernetes#gate-Wizardry")).text("#notice"), "no #gate-Wizardry");
  same((await load("release?sig=<img src=x>")).visible("#notice img").length, 0);
});

test("Clear shows everything again", async () => {
  const page = await load("release?q=zzz");
  same(page.text("#nothing"), "Nothing matches.");
  await page.click("[type=reset]");
  same([page.text("#nothing"), page.text("#filtered"), page.window.location.search], ["", "", ""]);
});

test("the keyboard reaches every control", async () => {
  const page = await load("release");
  page.document.body.dispatchEvent(new page.window.KeyboardEvent("keydown", { key: "/", bubbles: true }));
  same(page.document.activeElement.name, "q");
  same(page.visible("form input, select").every((control) => control.labels.length > 0 && control.tabIndex === 0), true);
});
