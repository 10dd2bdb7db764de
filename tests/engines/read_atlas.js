// node read_atlas.js FILE: prints the regions that the Spine runtime finds in a libGDX atlas.
import { readFileSync } from 'node:fs';
import { TextureAtlas } from '@esotericsoftware/spine-core';

const { regions } = new TextureAtlas(readFileSync(process.argv[2], 'utf8'));
console.log(JSON.stringify(regions.map((region) => ({ ...region, page: region.page.name }))));
