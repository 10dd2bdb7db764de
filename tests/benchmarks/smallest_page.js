// Reads lists of sizes, and prints the least area that maxrects-packer gives each at any 16th width.
import { readFileSync } from 'node:fs';
import { MaxRectsPacker } from 'maxrects-packer';

const smallest = (sizes) => {
  let best = Infinity;
  for (let width = 256; width <= 2048; width += 16) {
    for (const logic of [0, 1]) {
      const packer = new MaxRectsPacker(width, 2048, 2, { smart: true, pot: false, logic });
      packer.addArray(sizes.map(([width, height]) => ({ width, height })));
      const [bin, ...more] = packer.bins;
      if (!more.length) best = Math.min(best, bin.width * bin.height);
    }
  }
  return best;
};
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(smallest)));
