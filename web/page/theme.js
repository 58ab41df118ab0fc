// Light or dark: the system's choice, until the user makes one. That is kept in a cookie, since the
// port, and with it any other storage, differs from run to run.

/** @param {HTMLElement} button */
export function startTheme(button) {
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen = /gametags-theme=(light|dark)/.exec(document.cookie)?.[1];
  const isDark = () => (chosen ? chosen === 'dark' : system.matches);
  const show = () => {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
    button.textContent = isDark() ? 'Light theme' : 'Dark theme';
  };
  button.addEventListener('click', () => {
    chosen = isDark() ? 'light' : 'dark';
    document.cookie = `gametags-theme=${chosen}; max-age=31536000; SameSite=Strict`;
    show();
  });
  system.addEventListener('change', show);
  show();
}
