// A classic script, so that it runs before the first paint and the wrong theme never flashes.
document.documentElement.dataset.theme = JSON.parse(
  localStorage.getItem("heterodox.1.theme") ?? '""',
);
