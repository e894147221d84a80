// Pan and zoom. The canvas scrolls, so touch and the keyboard pan it with no help from here.
export function canvas(frame) {
  const chart = () => frame.firstElementChild;
  const scale = () => parseFloat(chart().style.zoom || 1);

  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const before = scale();
    const after = Math.min(2, Math.max(0.05, before * factor));
    const [left, top] = [frame.scrollLeft + x, frame.scrollTop + y];
    chart().style.zoom = after;
    frame.scrollTo((left * after) / before - x, (top * after) / before - y);
  }

  function fit(least = 0) {
    const { width, height } = chart().style;
    const whole = Math.min((frame.clientWidth - 32) / parseFloat(width), (frame.clientHeight - 32) / parseFloat(height));
    chart().style.zoom = Math.max(least, Math.min(1, whole));
  }

  function centre(node) {
    const [outer, inner] = [frame.getBoundingClientRect(), node.getBoundingClientRect()];
    frame.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
  }

  frame.addEventListener("pointerdown", (event) => {
    const inside = event.clientX < frame.getBoundingClientRect().left + frame.clientWidth;
    if (event.pointerType === "mouse" && inside && !event.target.closest("a")) frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    if (frame.hasPointerCapture(event.pointerId)) frame.scrollBy(-event.movementX, -event.movementY);
  });
  // A pinch on a trackpad arrives as a wheel with Ctrl.
  frame.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = frame.getBoundingClientRect();
      zoom(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event.clientX - left, event.clientY - top);
    },
    { passive: false },
  );
  return { zoom, fit, centre };
}
