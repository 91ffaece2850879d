
const form = document.querySelector("form");
const controls = [...form.elements].filter((control) => control.name);
// Any other parameter in the address is not meant for the page.
const filterNames = ["kind", "sig", "area", "scope", "gate", "urgent", "version", "from", "to", "stage", "default"];
// The versions that can be chosen, the oldest first. A changelog has none.
const versions = [...(form.elements.version?.options ?? [])].map((option) => option.value).filter(Boolean).reverse();

function valueOf(control) {
  if (control.type === "checkbox") {
    return control.checked ? "1" : "";
  }
  return control.value.trim();
}

// readControls returns what the reader has chosen, as it goes into the address.
function readControls() {
  return new URLSearchParams(controls.filter(valueOf).map((control) => [control.name, valueOf(control)]));
}

// fillControls returns the filters that the page has no such value for.
function fillControls(parameters) {
  const wanted = new Map([...parameters].map(([name, value]) => [name.toLowerCase(), value]));
  for (const control of controls) {
    const value = wanted.get(control.name) ?? "";
    if (control.type === "checkbox") {
      control.checked = !/^(|0|false|no|off)$/i.test(value);
    } else if (control.options) {
      control.value = findOption(control, value)?.value ?? "";
    } else {
      control.value = value;
    }
  }
  const isLost = (name, control) => filterNames.includes(name) && (!control || (control.options && !control.value));
  return [...wanted].filter(([name, value]) => value && plainForm(value) !== "all" && isLost(name, form.elements[name]));
}

// describeLost says why a filter of the address is left out.
function describeLost(name, value) {
  if (["version", "from", "to"].includes(name) && versions.length > 0) {
    return `This page covers ${versions[0]} to ${versions.at(-1)}, and has no version “${value}”.`;
  }
  return `This page has no ${name} “${value}”, so that filter is left out.`;
}

function findOption(select, value) {
  const options = [...select.options];
  const namesOf = (option) => [option.value, option.text, ...(option.dataset.aliases?.split("|") ?? [])];
  return options.find((option) => option.value === value) ??
    options.find((option) => namesOf(option).some((name) => plainForm(name) === plainForm(value)));
}

// plainForm makes "API Machinery" the same as "sig/api-machinery", and "v1.33.2" as "1.33".
function plainForm(text) {
  const lower = text.trim().toLowerCase();
  const version = lower.match(/^v?(\d+\.\d+)(?:\.|$)/);
  return version?.[1] ?? lower.replace(/^(sig|kind|area)[/ -]/, "").replace(/[^\p{L}\p{N}]/gu, "");
}

// describeControls returns words such as ["Search: crash", "SIG: Node"]. A comparison has a sentence of its own.
function describeControls() {
  return controls.filter((control) => valueOf(control) && !["from", "to"].includes(control.name)).map((control) => {
    const label = control.labels[0];
    if (control.options) {
      return `${label.firstChild.data.trim()}: ${control.selectedOptions[0].text}`;
    }
    return control.type === "checkbox" ? label.textContent.trim() : `Search: ${valueOf(control)}`;
  });
}
