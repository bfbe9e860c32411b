// rules.js is never a file. The linker makes it from the Python of `_sim`, `_scene` and `_play`, and it exports
// whichever of their names the scripts import. mypy checks those, so here they all have the type `any`.
declare module "*/rules.js";
