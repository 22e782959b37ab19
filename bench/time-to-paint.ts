/** In the browser: from the top of a frame, through `work`, until that frame is painted. */
export async function timeToPaint(work: () => unknown): Promise<number> {
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  await work();
  await new Promise((painted) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = painted;
    port2.postMessage(null);
  });
  // Work that ended in a later task has not been through layout yet.
  document.body.getBoundingClientRect();
  return performance.now() - start;
}
