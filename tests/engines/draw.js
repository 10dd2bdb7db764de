// node draw.js CHROMIUM FOLDER ENGINE ENTRY: draws each frame of an export, and prints the PNGs.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';

const [executablePath, folder, engine, entry] = process.argv.slice(2);
const libraries = { pixi: 'pixi.js/dist/pixi.min.js', phaser: 'phaser/dist/phaser.min.js' };

// Each of these runs in the page. Everything is placed at (100, 100) on a black square of 200.
async function pixi(entry) {
  const app = new PIXI.Application();
  await app.init({ width: 200, height: 200, preference: 'webgl', autoStart: false });
  const first = await PIXI.Assets.load(entry);
  const shots = {};
  const shoot = (name, object) => {
    object.position.set(100, 100);
    app.stage.removeChildren();
    app.stage.addChild(object);
    app.render();
    shots[name] = app.canvas.toDataURL();
  };
  for (const sheet of [first, ...first.linkedSheets]) {
    for (const [name, texture] of Object.entries(sheet.textures)) {
      shoot(name, new PIXI.Sprite(texture));
      if (texture.defaultBorders) {
        shoot(`${name} stretched`, new PIXI.NineSliceSprite({ texture, width: 90, height: 70 }));
      }
    }
    for (const [name, textures] of Object.entries(sheet.animations)) {
      const sprite = new PIXI.AnimatedSprite(textures, false);
      sprite.play();
      for (const step of textures.keys()) {
        shoot(`${name} step ${step}`, sprite);
        sprite.update({ deltaTime: 1 });
      }
    }
  }
  return shots;
}

async function phaser(entry) {
  const scene = await new Promise((resolve) => new Phaser.Game({
    type: Phaser.WEBGL, width: 200, height: 200, audio: { noAudio: true },
    scene: {
      preload() { this.load.multiatlas('art', entry); },
      create() { resolve(this); },
    },
  }));
  const texture = scene.textures.get('art');
  const shots = {};
  const shoot = async (name, object) => {
    shots[name] = (await new Promise((done) => scene.renderer.snapshot(done))).src;
    object.setVisible(false);
  };
  const placed = (object) => (object.frame.customPivot ? object : object.setOrigin(0));
  for (const name of texture.getFrameNames()) {
    await shoot(name, placed(scene.add.image(100, 100, 'art', name)));
    if (texture.get(name).scale9) {
      await shoot(`${name} stretched`, placed(scene.add.nineslice(100, 100, 'art', name, 90, 70)));
    }
  }
  for (const [key, names] of Object.entries(texture.customData.animations)) {
    scene.anims.create({ key, frames: names.map((frame) => ({ key: 'art', frame })) });
    const sprite = scene.add.sprite(100, 100).play(key).setOrigin(0);
    sprite.anims.pause();
    for (const step of names.keys()) {
      await shoot(`${key} step ${step}`, sprite.setVisible(true));
      sprite.anims.nextFrame();
    }
  }
  return shots;
}

const server = createServer(async (request, response) => {
  response.end(await readFile(folder + decodeURIComponent(request.url)).catch(() => '<body>'));
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const browser = await chromium.launch({
  executablePath,
  args: ['--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-quic'],
});
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.addScriptTag({ path: `node_modules/${libraries[engine]}` });
  console.log(JSON.stringify(await page.evaluate({ pixi, phaser }[engine], entry)));
} finally {
  await browser.close();
  server.close();
}
