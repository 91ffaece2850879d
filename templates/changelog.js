
// Each filter is a data attribute of the items, which holds their values with "|" between them.
startPage((choice) => {
  const facets = [...choice].filter(([name]) => name !== "q");
  return (element) => facets.every(([name, value]) => `|${element.dataset[name]}|`.includes(`|${value}|`));
});
