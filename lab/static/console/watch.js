// What the console and the projector share: a view that the server keeps up to date.

import { fill, h } from "../dom.js";
import { LiveSocket } from "../socket.js";

export const byId = (id) => document.getElementById(id);
export const SESSION_PATH = byId("screen").dataset.path;

const CONNECTION = {
  lost: "The connection to the server is lost, so this may be out of date. Reconnecting…",
  stopped: "This session has been deleted.",
};

/**
 * `onView` gets every section, and the set of those that changed. `onOpen` runs at each connection.
 * `explainFailure` words the banner for a database that is down.
 */
export function watch(path, { onView, onAnswer, onOpen, explainFailure }) {
  const view = {};
  let failure = null;
  let status = "open";

  function showAlerts() {
    const texts = [CONNECTION[status], failure && explainFailure(failure)].filter(Boolean);
    fill(byId("alerts"), texts.map((text) => h("p", { class: "notice bad" }, text)));
  }

  return new LiveSocket(SESSION_PATH + path, {
    onMessage({ type, ...members }) {
      if (type === "view") {
        onView(Object.assign(view, members), new Set(Object.keys(members)));
      } else if (type === "database") {
        failure = members.failure;
        showAlerts();
      } else {
        onAnswer(members);
      }
    },
    onStatus(now) {
      if (now === "open") onOpen();
      else failure = null; // The next connection tells of it again.
      if (now !== status) {
        status = now;
        showAlerts();
      }
    },
  });
}
