// An address with its QR code.

import { fill, h } from "../dom.js";
import { SESSION_PATH } from "./watch.js";

const RETRY_MS = 3000;

/** Fill an element with one of the session's links, trying for as long as it is on the page. */
export async function showLink(element, path) {
  try {
    const response = await fetch(SESSION_PATH + path);
    fill(element, linkElements(await response.json()));
  } catch {
    fill(element, h("p", { class: "muted" }, "Waiting for the address…"));
    setTimeout(() => element.isConnected && showLink(element, path), RETRY_MS);
  }
}

function linkElements({ address, qr, loopback }) {
  // Browsers add http:// by themselves. A long address breaks before a slash.
  const parts = address.replace(/^http:\/\//, "").split(/(?<=\w)(?=\/)/);
  const text = parts.map((part) => [h("wbr"), part]);
  return [
    h("img", { class: "qr", src: qr, alt: "The address as a QR code" }),
    h("a", { class: "address", href: address, target: "_blank" }, text),
    loopback &&
      h(
        "p",
        { class: "notice warn loopback" },
        "This works on this computer only. To let others in, start the lab with ",
        h("code", {}, "nashlab serve --lan"),
        ".",
      ),
  ];
}
