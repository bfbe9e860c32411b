"""Plays any Ropewright level: python play_with_pygame.py LEVEL. Arrows steer, and R starts again."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pygame

import ropewright

level = ropewright.load_level(sys.argv[1])
game = ropewright.Game(level)
beginning, outlines = game.snapshot(), {}
with TemporaryDirectory() as folder:  # the game JSON has the objects as they are played: in pieces, and out of prefabs
    ropewright.export_level(level, file := Path(folder, "level.game.json"))
    things = {each["id"]: SimpleNamespace(**each) for each in json.loads(file.read_bytes())["objects"]}
zoom = min(1, 1280 / level.size[0], 800 / level.size[1])
screen, clock = pygame.display.set_mode(pygame.Vector2(level.size) * zoom), pygame.time.Clock()


def on_screen(point):
    return (pygame.Vector2(point) - level.origin) * zoom


def disc(colour, centre, radius):
    pygame.draw.circle(screen, colour, on_screen(centre), max(2, radius * zoom))


while not pygame.event.get(pygame.QUIT):
    keys, state = pygame.key.get_pressed(), game.state
    outlines |= state.solids  # all of them at tick 0, later only those that move or spin
    screen.fill("#1b202b")
    for name, outline in outlines.items():
        if getattr(things[name], "part_of", name) not in state.open:  # a door that is gone
            pygame.draw.polygon(screen, "#ff5f70" if things[name].deadly else "#46526a", [*map(on_screen, outline)])
    for thing in things.values():
        if thing.type in ("goal", "turret") or thing.id in state.pickups:
            disc("#ff9147" if thing.type == "turret" else "#56d97f", (thing.x, thing.y), getattr(thing, "radius", 12))
        elif thing.type == "switch":
            disc("#ffe14d" if thing.signal in state.signals else "#7a7040", (thing.x, thing.y), thing.radius)
        elif thing.type == "entity":  # thing.kind is its kind, and thing.properties has its values
            disc(thing.color or "violet", (thing.x, thing.y), thing.radius)
    for name, centre in (state.orbs | state.chasers).items():
        disc("#ffd836" if name in state.chasers else "#ff5f70", centre, things[name].radius)
    for centre, radius in zip(state.bullets, state.bullet_radii, strict=True):
        disc("#ff9147", centre, radius)
    if state.rope:
        pygame.draw.lines(screen, "#ecc58c", False, [*map(on_screen, state.rope)], 2)
    disc("#5aa7ff", state.player, level.player.radius)
    pygame.display.set_caption(f"{level.name}: {state.status} {state.cause or ''}")
    pygame.display.flip()
    clock.tick(60)

    pointer = pygame.Vector2(pygame.mouse.get_pos()) / zoom + level.origin
    if keys[pygame.K_r]:
        game.restore(beginning)
    elif level.player.speed is not None:
        game.step(move=(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]))
    elif game.tick or pointer.distance_to(state.player) < 10 / zoom:  # a cursor waits to be picked up
        game.step(to=(pointer.x, pointer.y))
