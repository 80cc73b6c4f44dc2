// "Save as PNG" draws the page's SVG picture on a canvas, and saves that.

const LONGER_SIDE = 2400; // pixels, which are enough for a slide or a sheet of paper

async function savePng(svgLink) {
  const picture = new Image();
  picture.src = svgLink.href;
  await picture.decode();
  const scale = LONGER_SIDE / Math.max(picture.width, picture.height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(scale * picture.width);
  canvas.height = Math.round(scale * picture.height);
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  const link = document.createElement("a");
  link.href = canvas.toDataURL("image/png");
  link.download = svgLink.download.replace(/svg$/, "png");
  link.click();
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "png") return;
  savePng(document.getElementById("svg")).catch(() => alert(document.body.dataset.pngFailed));
});
