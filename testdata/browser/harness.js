const tests = [];
const test = (name, run) => tests.push({ name, run });

function same(got, want) {
  if (JSON.stringify(got) !== JSON.stringify(want)) {
    throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  }
}

function has(text, part) {
  if (!text.includes(part)) {
    throw new Error(`no ${JSON.stringify(part)} in ${JSON.stringify(text)}`);
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 30));
const event = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
const answerOf = async (name) => (await fetch(`/pages/screen/${name}`)).json();

// load shows a page in a frame of its own, and returns what a reader can do with it.
async function load(address, { width = 1100, height = 700, medium = "screen", scheme = "light" } = {}) {
  const frame = Object.assign(document.createElement("iframe"), { src: `/pages/${medium}/${address}`, width, height });
  frame.style.colorScheme = scheme;
  document.body.replaceChildren(frame);
  await event(frame, "load");
  await pause();
  return new Page(frame.contentWindow);
}

class Page {
  constructor(window) {
    this.window = window;
    this.document = window.document;
  }

  one(selector) {
    return this.document.querySelector(selector);
  }

  visible(selector) {
    return [...this.document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  }

  texts(selector) {
    return this.visible(selector).map((element) => element.innerText.trim().replace(/\s+/g, " "));
  }

  text(selector) {
    return this.texts(selector).join(" | ");
  }

  // shown names the notes and the gates in their order, such as "pr-41" and "WidgetCache".
  shown() {
    return this.visible("[data-key]").map((element) => element.dataset.key);
  }

  style(selector) {
    return this.window.getComputedStyle(this.one(selector));
  }

  box(selector) {
    return this.one(selector).getBoundingClientRect();
  }

  // isOnScreen reports whether the top of an element can be seen, and nothing lies over it.
  isOnScreen(selector) {
    const { left, top } = this.box(selector);
    return this.one(selector).contains(this.document.elementFromPoint(left + 5, top + 5));
  }

  set(name, value) {
    const control = this.document.forms[0].elements[name];
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    control.dispatchEvent(new this.window.Event("input", { bubbles: true }));
  }

  async click(selector) {
    this.one(selector).click();
    await pause();
  }

  async back() {
    const done = event(this.window, "popstate");
    this.window.history.back();
    await done;
    await pause();
  }
}

async function runTests() {
  const outcomes = [];
  for (const { name, run } of tests) {
    const timeout = new Promise((_, reject) => setTimeout(() => reject(new Error("it did not end")), 30000));
    const failure = await Promise.race([run(), timeout]).then(() => "", (error) => `${error}\n${error.stack}`);
    outcomes.push({ name, failure });
  }
  await fetch("/outcomes", { method: "POST", body: JSON.stringify(outcomes) });
}
