import {clearCanvas, roundStep} from './dom.js';

const left = 62, right = 8, top = 12, bottom = 10;

// drawChart takes series of {colour, values, faint}, whose last values are of the latest tick.
// The scale goes up to least or more. If there is a limit, it is marked once the values come near it.
export function drawChart(canvas, series, {stacked, label, least, limit = Infinity, empty}) {
  const pen = clearCanvas(canvas), width = canvas.clientWidth - left - right, height = canvas.clientHeight - top - bottom;
  const length = Math.max(0, ...series.map(({values}) => values.length));
  pen.fillStyle = '#8796a8';
  if (length < 2) return pen.fillText(empty, 12, 22);

  let below = new Array(length).fill(0);
  const layers = series.map(one => {
    const base = below, tops = base.map((floor, i) => floor + (one.values[i - length + one.values.length] ?? 0));
    if (stacked) below = tops;
    return {...one, base, tops};
  });
  const highest = Math.max(least, ...layers.map(({tops}) => Math.max(...tops))), step = roundStep(highest / 4), most = Math.ceil(highest / step) * step;
  const ticks = Math.max(length, 50), x = i => left + width * (ticks - length + i) / (ticks - 1), y = value => top + height * (1 - value / most);

  pen.textAlign = 'right';
  for (let value = 0; value < most + step / 2; value += step) {
    pen.fillStyle = '#283341';
    pen.fillRect(left, Math.round(y(value)), width, 1);
    pen.fillStyle = '#8796a8';
    pen.fillText(label(value), left - 6, y(value) + 4);
  }
  pen.lineJoin = 'round';
  pen.lineWidth = 1.5;
  for (const {colour, base, tops, faint} of layers) {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.globalAlpha = faint ? 0.15 : 0.9;
    pen.beginPath();
    tops.forEach((value, i) => pen.lineTo(x(i), y(value)));
    if (stacked) {
      for (let i = length - 1; i >= 0; i--) pen.lineTo(x(i), y(base[i]));
      pen.fill();
    } else {
      pen.stroke();
    }
  }
  pen.globalAlpha = 1;
  if (limit <= most) {
    pen.fillStyle = '#ff8585';
    pen.fillRect(left, Math.round(y(limit)), width, 1);
    pen.fillText('a whole tick', left + width, y(limit) - 3);
  }
}

// drawTrend charts one field, between its own least and greatest values.
export function drawTrend(canvas, all) {
  const pen = clearCanvas(canvas), values = all.filter(Number.isFinite), low = Math.min(...values), high = Math.max(...values);
  const x = i => left + (canvas.clientWidth - left - right) * i / Math.max(values.length - 1, 50);
  const y = value => 8 + (canvas.clientHeight - 16) * (high > low ? (high - value) / (high - low) : 0.5);
  Object.assign(pen, {fillStyle: '#8796a8', strokeStyle: '#5fe3b1', textAlign: 'right', lineWidth: 1.5, lineJoin: 'round'});
  for (const value of values.length ? new Set([low, high]) : []) pen.fillText(+value.toPrecision(4), left - 6, y(value) + 4);
  pen.beginPath();
  values.forEach((value, i) => pen.lineTo(x(i), y(value)));
  pen.stroke();
}
