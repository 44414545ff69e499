import { t } from "../core/i18n.js";
import { field, input } from "./forms.js";

/** @param {string} [value] */
export function usernameField(value) {
  const control = input("username", {
    value,
    required: true,
    maxlength: 40,
    autocomplete: "username",
  });
  return field(t("account.username"), control);
}

/**
 * @param {Record<string, any>} attributes
 * @param {string} [hint]
 */
export function emailField(attributes, hint) {
  const control = input("email", { type: "email", autocomplete: "email", ...attributes });
  return field(t("account.email"), control, hint);
}

export function newPasswordField(label = t("account.newPassword")) {
  const attributes = { type: "password", required: true, autocomplete: "new-password" };
  return field(label, input("password", attributes), t("account.passwordHint"));
}

export function currentPasswordField(name = "current_password", label = t("account.current")) {
  const attributes = { type: "password", required: true, autocomplete: "current-password" };
  return field(label, input(name, attributes));
}

// In this order, since each browser also claims to be those after it.
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

/** Such as "Firefox, Android", for the list of signed-in devices. */
export function deviceName() {
  const agent = navigator.userAgent;
  const browser = Object.entries(BROWSERS).find(([mark]) => agent.includes(mark))?.[1];
  return [browser, SYSTEMS.find((system) => agent.includes(system))].filter(Boolean).join(", ");
}
