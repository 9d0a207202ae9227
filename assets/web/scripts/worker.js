// The script of a web worker. It starts a second copy of the program, which runs one task and opens no
// window.

import init from "./ninefold.js";

onmessage = ({ data: { program, request } }) => {
  let reported = 0;
  globalThis.page = {
    canStore: () => false,
    workerRequest: () => request,
    reportAnswer: (answer) => postMessage({ answer }),
    reportProgress(share) {
      if (Math.abs(share - reported) >= 0.01) postMessage({ share: (reported = share) });
    },
    // `bytes` is a view into the program's memory. Without `slice`, `postMessage` would copy all of that
    // memory.
    download: (file, bytes) => postMessage({ file, bytes: bytes.slice() }),
  };
  init({ module_or_path: program }).catch(reportError);
};
