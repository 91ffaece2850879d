
// linkTarget takes "#NodeSwap" and "#gate-nodeswap" for "#gate-NodeSwap", and "#12" for "#pr-12".
function linkTarget() {
  let id;
  try {
    id = decodeURIComponent(location.hash.slice(1));
  } catch {
    return null; // the address is not well formed
  }
  const meant = ["", "gate-", "pr-"].map((start) => start + id.toLowerCase());
  return id ? document.getElementById(id) ?? [...document.querySelectorAll("[id]")].find((element) => meant.includes(element.id.toLowerCase())) : null;
}

// highlightTarget stands in for :target, which neither follows the script's changes to the address nor survives a move.
function highlightTarget() {
  document.querySelector(".target")?.classList.remove("target");
  const target = linkTarget();
  const shown = target?.closest("[data-item]") ?? target?.querySelector(":scope > h2, :scope > h3");
  shown?.classList.add("target");
}

// copyLink leaves out the filters, so that the link shows its target among all the rest.
async function copyLink(anchor) {
  const address = new URL(anchor.href);
  address.search = "";
  try {
    await navigator.clipboard.writeText(address.href);
  } catch {
    return; // the browser does not allow it, and the link is still in its address bar
  }
  anchor.classList.add("copied");
  setTimeout(() => anchor.classList.remove("copied"), 1500);
}

function replaceBrokenImage(image) {
  const words = `Image: ${image.alt || image.getAttribute("src")}`;
  const link = Object.assign(document.createElement("a"), { href: image.src, textContent: words });
  image.replaceWith(image.closest("a") ? words : link);
}

document.addEventListener("click", (event) => {
  if (event.target.matches("a.anchor")) {
    copyLink(event.target);
  }
});

for (const image of document.images) {
  if (image.complete && !image.naturalWidth) {
    setTimeout(() => replaceBrokenImage(image));
  }
  image.addEventListener("error", () => replaceBrokenImage(image));
}

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
