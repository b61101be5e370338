// Buttons and form fields.

import { html } from "../dom.js";
import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

/** A button that is an icon alone. @param {IconName} name @param {string} label @param {() => unknown} onclick */
export function tool(name, label, onclick) {
  const attributes = { type: "button", class: "tool", title: label, "aria-label": label, onclick };
  return html("button", attributes, icon(name));
}

/**
 * @param {string} label
 * @param {(() => unknown) | string} action What to do, or where to go.
 * @param {{icon?: IconName, primary?: boolean}} [style]
 */
export function button(label, action, style = {}) {
  const kind = style.primary ? "button primary" : "button";
  const content = [style.icon && icon(style.icon), label];
  return typeof action === "string"
    ? html("a", { class: kind, href: action }, content)
    : html("button", { type: "button", class: kind, onclick: action }, content);
}

/** @param {HTMLElement} control @param {boolean} isEnabled */
export function enable(control, isEnabled) {
  control.toggleAttribute("disabled", !isEnabled);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** @param {string} label @param {HTMLInputElement} checkbox */
export function tick(label, checkbox) {
  return html("label", { class: "tick" }, checkbox, label);
}

/**
 * A row of radio buttons.
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Each a value and its text.
 * @param {string} chosen
 */
export function segments(label, name, choices, chosen) {
  const segment = (/** @type {string[]} */ [value, text]) => {
    const radio = html("input", { type: "radio", name, value, checked: value === chosen });
    return html("label", {}, radio, html("span", {}, text));
  };
  const row = html("div", { class: "segments" }, choices.map(segment));
  return html("fieldset", { class: "field" }, html("legend", {}, label), row);
}

/**
 * @param {import("../dom.js").Attributes} attributes
 * @param {string[][]} choices Each a value and its text.
 * @param {string} [chosen]
 */
export function menu(attributes, choices, chosen) {
  return html("select", attributes, options(choices, chosen));
}

/** @param {string[][]} choices @param {string | null} [chosen] */
export function options(choices, chosen) {
  return choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
}

/** @param {string | null} doubt */
export function provisionalBadge(doubt) {
  return doubt && html("span", { class: "badge warning", title: doubt }, "Provisional");
}
