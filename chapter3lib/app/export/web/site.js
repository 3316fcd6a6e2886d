// Whatever scrolls says so, and is within reach of the keyboard.

const MAY_SCROLL = "pre, .formula, .long, .table, .picture, .form, .form [style*=overflow]";

/** @param {Element} box */
function markScrolling(box) {
  const wide = box.scrollWidth > box.clientWidth + 1;
  const tall = box.scrollHeight > box.clientHeight + 8;
  box.classList.toggle("scrolls", wide);
  if (wide || tall) box.setAttribute("tabindex", "0");
  else box.removeAttribute("tabindex");
}

const scrolling = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    for (const { target } of entries) markScrolling(target);
  });
});

document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll(MAY_SCROLL)) {
    if (!box.closest(".c3-panel")) scrolling.observe(box);
  }
});
