
// Each filter is a data attribute of the items, which holds their values with "|" between them.
startPage((choice) => {
  document.querySelector("#covers").hidden = !choice.has("urgent");
  const facets = [...choice].filter(([name]) => name !== "q");
  return (element) => facets.every(([name, value]) => `|${element.dataset[name]}|`.includes(`|${value}|`));
});
