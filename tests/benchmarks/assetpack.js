// node assetpack.js PARENT OUT: AssetPack makes an atlas of each folder in PARENT, at quarter size.
import { AssetPack } from '@assetpack/core';
import { texturePacker } from '@assetpack/core/texture-packer';

const [, , parent, out] = process.argv;
// Its page limit is in source pixels, so this gives pages of 2048.
const quarter = { resolutions: { default: 1, quarter: 0.25 }, fixedResolution: 'quarter' };
const packer = texturePacker({
  resolutionOptions: { ...quarter, maximumTextureSize: 4 * 2048 },
  texturePacker: { allowRotation: false, allowTrim: true, padding: 2 },
});
const everyFolder = { files: ['*'], metaData: { tps: true, fix: true } };
const folders = { entry: parent, output: out, cacheLocation: `${out}-cache` };
await new AssetPack({ ...folders, logLevel: 'error', assetSettings: [everyFolder], pipes: [packer] }).run();
