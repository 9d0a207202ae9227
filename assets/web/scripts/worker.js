// The program once more, which finds a request, answers it and opens no window.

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
    // The bytes are a view of the program's whole memory, all of which would be copied.
    download: (file, bytes) => postMessage({ file, bytes: bytes.slice() }),
  };
  init({ module_or_path: program }).catch(reportError);
};
