format: 1
title: Harbour Days
name: harbour-days
space: {source: [3840, 2160], game: [960, 540]}
version: "1.10"
language: en
languages: {fr: {name: French}}
renamed: {old-patrol: patrol}
kinds:
  item: {schema: schemas/item.yaml, files: items/*.yaml}
checks: {upscaled-art: off}
art:
  scales: [1]
  budgets: {shared: 48}
  rules:
    - {files: art/walk_*.png, animation: true, fps: 4, pivot: [0.5, 1]}
    - {files: art/rope.png, nineSlice: [8, 8, 8, 8], format: webp}
font: type/bars.ttf
music: sound/tap.wav
sounds:
  choose: sound/tap.wav
  right: sound/tap.wav
  wrong: sound/tap.wav
  star: sound/tap.wav
  locked: sound/tap.wav
  shot: sound/tap.wav
  hit: sound/tap.wav
  explosion: sound/tap.wav
  hurt: sound/tap.wav
  pickup: sound/tap.wav
  empty: sound/tap.wav
  tick: sound/tap.wav
  go: sound/tap.wav
  delivered: sound/tap.wav
  lost: sound/tap.wav
  cleared: sound/tap.wav
  failed: sound/tap.wav
