// Times, inside the page, from the next key press to the paint after `isDone` first holds.
// It also counts the frames in between in which a chart is empty.
(/** @type {string} */ condition) => {
  const isDone = new Function(`return ${condition}`);
  const charts = () =>
    [...document.querySelectorAll(".js-plotly-plot")].filter((c) => c.querySelector(".trace, .hm")).length;
  const expected = charts();
  window.timing = new Promise((resolve) => {
    const watch = (/** @type {Event} */ { timeStamp }) => {
      let blank = 0;
      const frame = () => {
        if (charts() < expected) blank += 1;
        if (!isDone()) return requestAnimationFrame(frame);
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => resolve([performance.now() - timeStamp, blank]);
        afterPaint.port2.postMessage(0);
      };
      requestAnimationFrame(frame);
    };
    addEventListener("keydown", watch, { capture: true, once: true });
  });
};
