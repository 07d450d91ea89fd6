// Follows the server's view, and notices when the server is gone.

import { loadWords, words } from "./common.js";

const SILENCE_MS = 25_000; // The server sends a view at least every ten seconds.
const REPLY_MS = 4000;

// Returns a function that watches a request: one that gets no reply also means a lost server.
export function followViews(onView, onLost) {
  let stream;
  let silence;

  function connect() {
    stream?.close();
    clearTimeout(silence);
    // A browser has only six connections to a host, so hidden tabs that kept theirs would stall the one in use.
    if (document.hidden) return;
    stream = new EventSource("/view");
    stream.onerror = onLost;
    stream.onmessage = async ({ data }) => {
      awaitView();
      const view = JSON.parse(data);
      if (view.language !== words.language) await loadWords();
      onView(view);
    };
    awaitView();
  }

  // A Wi-Fi that has gone breaks no connection, so only the silence tells.
  function awaitView() {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
  }

  function giveUp() {
    onLost();
    connect();
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return (request) => {
    const late = setTimeout(giveUp, REPLY_MS);
    request.catch(giveUp).finally(() => clearTimeout(late));
  };
}
