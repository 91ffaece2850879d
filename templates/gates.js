
// The axis has a column for each version, counted from 1.
const lastColumn = Math.max(versions.length, 1);
const columnOf = (version) => versions.indexOf(version) + 1;
const covers = ({ dataset: { first, last } }, column) => Number(first) <= column && column <= Number(last);

// The kinds of change, with those that need action first, and what each means for a setting.
const changeKinds = {
  Removed: "A component that is given one of these does not start. A feature that was locked on stays on.",
  Locked: "A locked gate always has its default. A component that is given the other value does not start.",
  "Default changed": "These switch unless you set them.",
  Deprecated: "These can still be set, and will be removed.",
  Promoted: "",
  Added: "",
  Changed: "",
};
const kinds = Object.keys(changeKinds);
const needsAction = (kind) => kinds.slice(0, 3).includes(kind);

// A comparison has a heading above each kind.
const headings = new Map(kinds.map((kind) => {
  const element = Object.assign(document.createElement("li"), { className: "group", hidden: true });
  element.append(document.createElement("h2"), Object.assign(document.createElement("p"), { textContent: changeKinds[kind] }));
  return [kind, element];
}));

const gates = items.map(({ element }) => ({
  element,
  segments: [...element.querySelectorAll(".life li")],
  stateLine: element.querySelector(".state"),
  today: element.querySelector(".state").textContent,
}));

const isLife = (segment) => segment.dataset.stage !== "removed" && !segment.classList.contains("backdated");

function stateOf(segment) {
  const { stage, state } = segment?.dataset ?? {};
  return segment && { stage, words: state, on: segment.classList.contains("on"), locked: segment.classList.contains("locked") };
}

// stateAt returns nothing where the gate does not exist.
function stateAt(gate, column) {
  const isEverywhere = !gate.element.querySelector(".on-axis");
  return stateOf(gate.segments.find((segment) => isLife(segment) && (isEverywhere || covers(segment, column))));
}

// backdatedAt returns what the program did before it had the gate, if an entry records that.
function backdatedAt(gate, column) {
  return stateOf(gate.segments.find((segment) => segment.classList.contains("backdated") && covers(segment, column)));
}

// absence says why a gate does not exist in a column.
function absence(gate, column) {
  const past = gate.segments.findLast((segment) => isLife(segment) && Number(segment.dataset.last) < column);
  const next = gate.segments.find((segment) => isLife(segment) && Number(segment.dataset.first) > column);
  if (past) {
    const { last, removal, state } = past.dataset;
    return { words: `Removed in ${versions[last]} ${removal}`, lastState: state, wasJustRemoved: Number(last) === column - 1 };
  }
  return { words: next ? `Comes in ${versions[next.dataset.first - 1]}` : gate.today };
}

function kindOfChange(before, after) {
  if (before?.words === after?.words) return null;
  if (!after) return "Removed";
  if (!before) return "Added";
  if (after.locked && !before.locked) return "Locked";
  if (after.on !== before.on) return "Default changed";
  if (after.stage === "deprecated" && before.stage !== "deprecated") return "Deprecated";
  return ["alpha beta", "alpha ga", "beta ga"].includes(`${before.stage} ${after.stage}`) ? "Promoted" : "Changed";
}

// Each view returns a gate's state, the words for it, and whether it belongs in the list.
function viewAt(gate, column, stage) {
  if (!column) {
    return { state: stateAt(gate, lastColumn), words: gate.today, belongs: true };
  }
  const state = stateAt(gate, column);
  if (state) {
    return { state, words: `In ${versions[column - 1]}: ${state.words}`, belongs: true };
  }
  const { words, wasJustRemoved } = absence(gate, column);
  return { words, belongs: stage === "removed" && wasJustRemoved };
}

function viewOfChange(gate, from, to) {
  const before = stateAt(gate, from);
  const state = stateAt(gate, to);
  const kind = kindOfChange(before, state);
  if (!kind) {
    return { state, words: state ? `No change: ${state.words}` : `In neither version. ${absence(gate, to).words}`, belongs: false };
  }
  if (!state) {
    const { words, lastState } = absence(gate, to);
    return { kind, words: lastState === before.words ? words : `${words}. In ${versions[from - 1]} it was ${before.words}`, belongs: true };
  }
  const withoutGate = backdatedAt(gate, from);
  if (withoutGate && withoutGate.on !== state.on) {
    return { state, kind: "Default changed", words: `Default changed: ${withoutGate.words} → ${state.words}`, belongs: true };
  }
  return { state, kind, words: `${kind}: ${[before?.words, state.words].filter(Boolean).join(" → ")}`, belongs: true };
}

// chosenColumns returns the column to show, and the earlier one to compare it with. Each is 0 if there is none.
function chosenColumns(choice) {
  const from = columnOf(choice.get("from"));
  const to = columnOf(choice.get("to"));
  if (!from && !to) {
    return { at: columnOf(choice.get("version")), from: 0 };
  }
  const ends = [from || Math.max(to - 1, 1), to || lastColumn];
  return { at: Math.max(...ends), from: Math.min(...ends), isSwapped: ends[0] > ends[1] };
}

// describeComparison names both ends, even if the reader chose only one.
function describeComparison({ at, from, isSwapped }) {
  const [earlier, later] = [versions[from - 1], versions[at - 1]];
  if (!from) return "";
  if (from === at) return `Both ends are ${later}, so there is nothing to compare. Choose another version for one of them.`;
  if (isSwapped) return `${later} comes after ${earlier}, so these are the changes from ${earlier} to ${later}.`;
  return `These are the changes from ${earlier} to ${later}.`;
}

function showDependencies(gate, column) {
  const needs = gate.element.querySelector(".needs");
  if (!needs) {
    return;
  }
  const links = [...needs.querySelectorAll("a")];
  links.forEach((link) => (link.hidden = column ? !covers(link, column) : "ended" in link.dataset));
  needs.hidden = links.every((link) => link.hidden);
}

function markColumn(name, column) {
  main.classList.toggle(name, column > 0);
  main.style.setProperty(`--${name}`, column);
}

// arrange moves the gates only if their order changes, since a move takes the focus away.
function arrange(views) {
  const ofKind = (kind) => [...views.keys()].filter((element) => views.get(element).kind === kind);
  const wanted = [...kinds.flatMap((kind) => [headings.get(kind), ...ofKind(kind)]), ...ofKind(undefined)];
  const list = document.querySelector("#gates");
  if (wanted.some((element, i) => list.children[i] !== element)) {
    list.append(...wanted);
  }
}

// countKinds counts the gates that are shown below each heading.
function countKinds() {
  for (const [kind, heading] of headings) {
    const count = document.querySelectorAll(`#gates > [data-change="${kind}"]:not([hidden])`).length;
    heading.hidden = count === 0;
    heading.firstChild.textContent = `${kind} (${count})`;
  }
  const { at, from } = chosenColumns(readControls());
  document.querySelector("#nothing").hidden ||= from > 0 && from === at;
}

// A version and a comparison are two ways to look, so choosing one ends the other. The version that was chosen becomes the comparison's other end.
form.addEventListener("input", ({ target }) => {
  const { version, from, to } = form.elements;
  if (target === version) {
    from.value = to.value = "";
  } else if (target === from || target === to) {
    const other = target === from ? to : from;
    other.value ||= target.value && version.value;
    version.value = "";
  }
});

startPage((choice, patterns) => {
  const columns = chosenColumns(choice);
  const { at, from } = columns;
  say("#comparison", describeComparison(columns));
  const stage = choice.get("stage");
  const value = choice.get("default");
  const views = new Map();
  for (const gate of gates) {
    const view = from ? viewOfChange(gate, from, at) : viewAt(gate, at, stage);
    if (gate.stateLine.textContent !== view.words) {
      gate.stateLine.textContent = view.words;
    }
    gate.stateLine.classList.toggle("urgent", needsAction(view.kind));
    gate.element.dataset.change = view.kind ?? "";
    showDependencies(gate, at);
    views.set(gate.element, view);
  }
  arrange(views);
  markColumn("marked", at);
  markColumn("compared", from);
  document.querySelector("#incomplete")?.toggleAttribute("hidden", !(from || at) || (from || at) === lastColumn);

  return (element) => {
    const { state, belongs } = views.get(element);
    const hasStage = !stage || stage === (state?.stage ?? "removed");
    const hasValue = !value || (state && state.on === (value === "on"));
    // A gate that is asked for by name is shown even where it does not belong, with the reason.
    const isAskedFor = !stage && patterns.length > 0 && patterns.every((pattern) => pattern.test(element.dataset.name));
    return hasStage && hasValue && (belongs || isAskedFor);
  };
}, countKinds);
