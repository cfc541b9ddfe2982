// Builds elements. A string is always text, never markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Make an HTML element. `onclick` and its kin are listeners; false and null leave a thing out. */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** Make an SVG element. */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** Replace an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** Change a text only if it differs, so that a screen reader does not say it again. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (!isPresent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
