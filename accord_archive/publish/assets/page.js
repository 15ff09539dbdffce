// What every page needs: dates that have passed since it was built, moved links, and a menu for the keyboard.
function showWhatIsDue() {
  const today = new Date().toISOString().slice(0, 10);
  for (const node of document.querySelectorAll(".aa :is([data-from], [data-after], [data-until])")) {
    const { from, after, until } = node.dataset;
    node.hidden = today < from || today <= after || today > until;
  }
}

function followTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const moved = target?.querySelector(".aa-moved > [data-follow]");
  if (moved) location.replace(moved.href);
}

// Material opens its drawer with a label, which no Tab reaches.
function makeMenuFocusable() {
  const button = document.querySelector('.md-header label[for="__drawer"]:not([tabindex])');
  if (!button) return;
  Object.assign(button, { tabIndex: 0, role: "button", ariaLabel: "Menu" });
  button.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  });
}

function start() {
  showWhatIsDue();
  followTarget();
  makeMenuFocusable();
}

start();
window.document$?.subscribe(start);
window.addEventListener("hashchange", followTarget);
