const READABLE = 0.45;
const view = { x: 0, y: 0, scale: 1 };

const fitAcross = () => (canvas.clientWidth - 20) / extent.width;
const fittingScale = () => Math.max(0.001, Math.min(1.15, fitAcross(), (canvas.clientHeight - 60) / extent.height));

/** A tall graph shrinks only in height once its labels are gone, so that it does not become a thread. */
const across = (scale) => Math.max(scale, Math.min(READABLE, fitAcross()));

function moveView(x, y, scale = view.scale) {
  Object.assign(view, { x, y, scale });
  scene.setAttribute('transform', `translate(${x} ${y}) scale(${across(scale)} ${scale})`);
  scene.classList.toggle('far', scale < READABLE);
}

const centre = (x, y, scale) =>
  moveView(canvas.clientWidth / 2 - x * across(scale), (canvas.clientHeight - 36) / 2 - y * scale, scale);
const fit = () => centre(extent.width / 2, extent.height / 2, fittingScale());

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(3, Math.max(fittingScale() / 2, view.scale * factor));
  moveView(x - ((x - view.x) * across(scale)) / across(view.scale), y - ((y - view.y) * scale) / view.scale, scale);
}

/** Brings the node into view at a size that can be read, unless it is there. */
function reveal(node) {
  const left = view.x + node.x * view.scale;
  const top = view.y + node.y * view.scale;
  const inside = left >= 0 && top >= 0 && left + node.width * view.scale <= canvas.clientWidth
    && top + node.height * view.scale <= canvas.clientHeight;
  if (!inside || view.scale < 0.6) {
    centre(node.x + node.width / 2, node.y + node.height / 2, Math.max(view.scale, 0.85));
  }
}
