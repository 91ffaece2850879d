
const main = document.querySelector("main");
const aside = document.querySelector("aside");
const items = [...document.querySelectorAll("[data-item]")].map((element) => ({
  element,
  // A gate's change is also found by its heading, such as "Promoted".
  heading: element.closest("#gates section")?.querySelector("h3").firstChild.data ?? "",
  // place stands in for the item while it is shown first, as the exact match.
  place: document.createComment(""),
}));

// startPage makes the page follow its controls and its address. The page's own filter is
// given the choice and the patterns of the search, and returns a test for an item's element.
// finish is called once the items are shown or hidden.
function startPage(filter, finish = () => {}) {
  let isTyping = false;

  function show() {
    const choice = readControls();
    const patterns = parseSearch(choice.get("q") ?? "");
    items.forEach(({ element, place }) => place.replaceWith(element));
    unmarkMatches();
    const admits = filter(choice, patterns);
    // A single letter would be marked all over the page.
    const marked = patterns.filter((pattern) => pattern.source.length > 1);
    for (const { element, heading } of items) {
      // The filter may have changed what a gate's state says.
      const text = patterns.length > 0 ? `${textOf(searchedNodes(element))}\n${heading}` : "";
      element.hidden = !(admits(element) && patterns.every((pattern) => pattern.test(text)));
      if (marked.length > 0 && !element.hidden) {
        markMatches(element, marked);
      }
    }
    liftExactName(choice.get("q") ?? "");
    hideEmptySections();
    showCounts();
    finish();
    highlightTarget();
  }

  function followAddress() {
    isTyping = false;
    const lost = fillControls(new URLSearchParams(location.search));
    const notices = lost.map(([name, value]) => describeLost(name, value));
    if (location.hash && !linkTarget()) {
      notices.push(`This page has no ${location.hash}.`);
    }
    say("#notice", notices.join(" "));
    show();
    if (linkTarget()) {
      openFilters(false);
      revealTarget();
      linkTarget().scrollIntoView();
    }
  }

  // A link to something that the filters hide wins over them. A chosen version is the last to go.
  function revealTarget() {
    const target = linkTarget();
    for (const keeps of [(name) => name !== "q", (name) => name === "version", () => false]) {
      if (!target.closest("[hidden]")) {
        return;
      }
      fillControls([...readControls()].filter(([name]) => keeps(name)));
      const address = new URL(location);
      address.search = readControls();
      history.replaceState(null, "", address);
      show();
    }
  }

  function followControls(typed) {
    const address = new URL(location);
    address.search = readControls();
    address.hash = "";
    // One run of typing is one step back.
    if (typed && isTyping) {
      history.replaceState(null, "", address);
    } else if (address.href !== location.href) {
      history.pushState(null, "", address);
      isTyping = typed;
    }
    say("#notice", "");
    show();
    scrollToFirstResult();
  }

  document.documentElement.classList.add("scripted");
  form.hidden = false;
  form.addEventListener("input", (event) => followControls(event.target.name === "q"));
  form.elements.q.addEventListener("change", () => (isTyping = false));
  form.addEventListener("reset", () => setTimeout(() => followControls(false)));
  addEventListener("popstate", followAddress);
  followAddress();
}

function say(selector, text) {
  Object.assign(document.querySelector(selector), { textContent: text, hidden: !text });
}

function liftExactName(query) {
  const name = bareQuery(query).replace(/["“”]/g, "").toLowerCase();
  const exact = items.find(({ element }) => !element.hidden && element.dataset.name?.toLowerCase() === name);
  if (exact) {
    exact.element.replaceWith(exact.place);
    document.querySelector("#exact").append(exact.element);
  }
}

function hideEmptySections() {
  for (const section of main.querySelectorAll("section:not(.prose *)")) {
    section.hidden = !section.querySelector("[data-item]:not([hidden])");
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.hidden = document.getElementById(decodeURIComponent(link.hash.slice(1))).hidden;
  }
}

// showCounts counts a note once, however many sections list it. Rows of tables and prose are not counted.
function showCounts() {
  const filters = describeControls();
  const isFiltered = readControls().size > 0;
  const counts = ["note", "gate change", "gate"].flatMap((noun) => {
    const elements = [...main.querySelectorAll(`[data-noun="${noun}"]`)];
    if (elements.length === 0) {
      return [];
    }
    const all = new Set(elements.map((element) => element.dataset.key)).size;
    const shown = new Set(elements.filter((element) => !element.hidden).map((element) => element.dataset.key)).size;
    const total = `${all} ${noun}${all === 1 ? "" : "s"}`;
    return isFiltered ? `${shown} of ${total}` : total;
  });
  const lead = isFiltered ? "Showing" : "Showing all";
  const showing = counts.length > 0 ? `${lead} ${counts.join(" and ")}` : "";
  document.querySelector("#count").textContent = showing;
  say("#filtered", filters.length > 0 ? `Filtered by ${filters.join(", ")}. ${showing && `${showing}.`}` : "");
  document.querySelector("#nothing").hidden = !isFiltered || items.some(({ element }) => !element.hidden);
}

function scrollToFirstResult() {
  const top = scrollY + document.querySelector(".columns").getBoundingClientRect().top;
  scrollTo(0, Math.min(scrollY, top));
}

function openFilters(open) {
  aside.classList.toggle("open", open);
  document.querySelector("#toggle").setAttribute("aria-expanded", open);
}

document.querySelector("#toggle").addEventListener("click", () => openFilters(!aside.classList.contains("open")));
document.addEventListener("click", (event) => {
  if (event.target.closest('a[href^="#"]')) {
    openFilters(false);
  }
});
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    form.elements.q.focus();
  }
  if (event.key === "Escape" && aside.classList.contains("open")) {
    event.preventDefault(); // or it would also clear the search
    openFilters(false);
    document.querySelector("#toggle").focus();
  }
});
