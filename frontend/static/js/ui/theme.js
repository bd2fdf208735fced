/** The light and dark toggle. The choice is a cookie, which base.html reads before the first paint. */

const YEAR_SECONDS = 365 * 24 * 60 * 60;

function isDark() {
  const { theme } = document.documentElement.dataset;
  return (
    theme === "dark" || (theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches)
  );
}

/** @param {Element} button */
export function mountThemeToggle(button) {
  button.setAttribute("aria-pressed", String(isDark()));
  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `theme=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    button.setAttribute("aria-pressed", String(isDark()));
  });
}
