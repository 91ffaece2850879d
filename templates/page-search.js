
// parseSearch returns a pattern for each word or "quoted phrase". An item must match them all.
function parseSearch(query) {
  const terms = [...bareQuery(query).matchAll(/["“]([^"”]*)["”]?|\S+/g)].map(([word, phrase]) => (phrase ?? word).trim());
  return terms.filter(Boolean).map((term) => new RegExp(patternOf(term), "i"));
}

// bareQuery drops what people paste along with a number or a gate: "PR 12", "owner/name#12", "(#12)", "--feature-gates=Name=true".
function bareQuery(query) {
  return query
    .replaceAll("`", "")
    .replace(/\b(?:PR|pull request|pull)\s*#?\s*(?=\d+\b)|[\w.-]+\/[\w.-]+#(?=\d)/gi, "#")
    .replace(/\((#\d+)\)/g, "$1")
    .replace(/--feature-gates[= ](?=\S+=)/, "")
    .replace(/(?<=\w)(?:=|: )(?:true|false)\b/gi, "");
}

function patternOf(term) {
  const pull = term.match(/^#(\d+)$|^\S+\/pull\/(\d+)/);
  if (pull) {
    return `#${pull[1] ?? pull[2]}(?!\\d)`;
  }
  // The page shows the first seven digits of a commit's ID.
  const commit = term.match(/^(?:\S+\/commit\/)?([0-9a-f]{7})[0-9a-f]{0,33}$/);
  if (commit) {
    return commit[1];
  }
  if (/^[A-Z]\w+(?:,[A-Z]\w+)+$/.test(term)) {
    return term.replaceAll(",", "|"); // a list of gates
  }
  return term
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/(?<=\p{L})[-‐‑–](?=\p{L})/gu, "[-‐‑–_ ]?"); // "in-place" is also "in place" and "InPlace"
}

// searchedNodes leaves out the words that the page adds to every item, such as those of its bar.
function searchedNodes(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("[data-unsearched]")) {
      nodes.push(walker.currentNode);
    }
  }
  return nodes;
}

const textOf = (nodes) => nodes.map((node) => node.data).join("");

function unmarkMatches() {
  for (const mark of document.querySelectorAll("mark.hit")) {
    mark.replaceWith(...mark.childNodes);
  }
  document.querySelector("main").normalize();
}

// markMatches searches the item's whole text, since a phrase may run from code into prose.
function markMatches(element, patterns) {
  const nodes = searchedNodes(element);
  const anyPattern = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gi");
  const matches = [...textOf(nodes).matchAll(anyPattern)].reverse();
  let nodeStart = 0;
  for (const node of nodes) {
    const length = node.length;
    // Going backwards keeps the earlier offsets right as the node is split.
    for (const match of matches) {
      const start = Math.max(match.index - nodeStart, 0);
      const end = Math.min(match.index + match[0].length - nodeStart, length);
      if (start < end && node.data.slice(start, end).trim()) {
        markPart(node, start, end);
      }
    }
    nodeStart += length;
  }
}

function markPart(node, start, end) {
  node.splitText(end);
  const part = node.splitText(start);
  const mark = Object.assign(document.createElement("mark"), { className: "hit" });
  part.replaceWith(mark);
  mark.append(part);
  mark.closest("details")?.setAttribute("open", "");
}
