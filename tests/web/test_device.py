"""What the page takes from the machine that it runs on: its stack, and the GPU's name."""
import json
import os

from support.gltf import Gltf
from support.kept import KeptTest

NESTING, XML_DEPTH, ENTITIES, INCLUDES = 200, 1000, 4096, 32  # as in docs/limits.md
SQUARE = '<rect width="90" height="90"/>'

# Fills the stack with a pattern, of which stackUse() then finds what is left.
PAINT_STACK = """{
    const usual = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => {
        const made = await usual(...parts);
        const program = made.instance.exports;
        program.emscripten_stack_init();
        const [end, base] = ["end", "base"].map(edge => program[`emscripten_stack_get_${edge}`]());
        const stack = () => new Uint8Array(program.memory.buffer, end, base - end);
        stack().fill(0xa5);
        window.stackSize = base - end;
        window.stackUse = () => {
            const used = stackSize - stack().findIndex(byte => byte !== 0xa5);
            stack().fill(0xa5);
            return used; };
        return made; }; }"""

# As a browser would name another GPU. The extension's name is to be had only once it is turned on.
RENAME_GPU = """for (const {prototype} of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const {getParameter, getExtension} = prototype;
    const query = new URLSearchParams(location.search);
    prototype.getExtension = function (name) {
        window.isUnmasked ||= name === "WEBGL_debug_renderer_info";
        return name === "WEBGL_debug_renderer_info" ? {} : getExtension.call(this, name); };
    prototype.getParameter = function (name) {
        if (name === this.MAX_TEXTURE_SIZE) return Number(query.get("texture"));
        return name === this.RENDERER ? query.get("plain") : name !== 0x9246
            ? getParameter.call(this, name) : window.isUnmasked ? query.get("unmasked") : null; };
}"""
MASKED = "WebKit WebGL"


def nested(start: str, inner: str, end: str, count: int) -> str:
    return start * count + inner + end * count


def svg(body: str, head: str = "") -> str:
    return f'{head}<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def chain(link: str, count: int) -> str:
    return "".join(link.format(i=i, next=i + 1) for i in range(count))


def deepest_files() -> dict[str, dict]:
    """By the name of each, the files that come with it. They nest as deeply as is allowed."""
    most = NESTING - 4
    g = Gltf()
    node = g.node(mesh=g.mesh(g.square()))
    model = json.loads(g.text("nodes.bin"))
    model["nodes"] += [{"children": [node + i]} for i in range(20_000)]
    model["scenes"] = [{"nodes": [len(model["nodes"]) - 1]}]
    model["extras"] = json.loads(nested("[", "", "]", most))
    shape = '<object x="0" y="0" width="90" height="90"/>'
    layer = '{"type":"objectgroup","objects":[{"x":0,"y":0,"width":90,"height":90}]}'
    alone = {
        "groups.svg": svg(nested("<g>", SQUARE, "</g>", most)),
        "uses.svg": svg("<defs>" + chain('<use id="u{i}" href="#u{next}"/>', most) +
                        f'<g id="u{most}">{SQUARE}</g></defs><use href="#u0"/>'),
        "masks.svg": svg(chain('<mask id="m{i}"><rect width="90" height="90" fill="white" '
                               'mask="url(#m{next})"/></mask>', most // 2) +
                         f'<g mask="url(#m0)">{SQUARE}</g>'),
        "selector.svg": svg(f"<style>{nested(':is(', 'rect', ')', most)}{{fill:red}}</style>" +
                            nested("<g>", SQUARE, "</g>", most)),
        "elements.svg": svg(SQUARE + nested("<desc>", "", "</desc>", XML_DEPTH - 2)),
        "entities.svg": svg(f"{SQUARE}<desc>&e0;</desc>", "<!DOCTYPE svg [" +
                            chain('<!ENTITY e{i} "&e{next};">', ENTITIES - 2) +
                            f'<!ENTITY e{ENTITIES - 2} "">]>'),
        "groups.tmx": "<map>" + nested("<group>", f"<objectgroup>{shape}</objectgroup>", "</group>",
                                       most) + "</map>",
        "groups.tmj": '{"type":"map","layers":[' +
                      nested('{"type":"group","layers":[', layer, "]}", most // 2 - 2) + "]}"}
    includes = {f"part{i}.glsl": f'#include "part{i + 1}.glsl"\n' for i in range(INCLUDES - 3)}
    return {**{name: {name: text} for name, text in alone.items()},
            "nodes.gltf": {"nodes.bin": g.binary, "nodes.gltf": model},
            "deep.frag": {**includes, f"part{len(includes)}.glsl": "#define TINT vec4(1.0)\n",
                          "deep.frag": '#include "part0.glsl"\n'
                          "void mainImage(out vec4 color, in vec2 pixel) { color = TINT; }\n"}}


class Device(KeptTest):
    def test_the_deepest_files_use_at_most_half_of_the_stack(self) -> None:
        self.browser.before_each_page(PAINT_STACK)
        self.visit()
        uses = {"the start": self.browser.run("stackUse()")}
        for name, files in deepest_files().items():
            self.of("log", "replaceChildren()")
            self.offer_files(*(self.put(*file) for file in files.items()))
            self.browser.wait_for(lambda: self.title().endswith(name) or self.text("log"), name)
            self.settle()
            self.assertTrue(self.title().endswith(name), self.text("log"))
            if name.endswith((".gltf", ".tmj")):
                self.assertIn("saved", self.ask(f"export {name[-3:]}.glb"))
            uses[name] = self.browser.run("stackUse()")
        size = self.browser.run("stackSize")
        self.ask(f"get {'x' * size}")
        uses["a command as long as the stack"] = self.browser.run("stackUse()")
        if "SWARD_FIGURES" in os.environ:
            print(f"of a stack of {size} bytes: {uses}")
        self.assertEqual(size, int(os.environ["WEB_STACK"]))
        self.assertGreater(min(uses.values()), 0)
        self.assertLess(max(uses.values()), size / 2, uses)

    def test_a_small_gpu_gets_low_quality_however_the_browser_names_it(self) -> None:
        self.browser.before_each_page(RENAME_GPU)
        for plain, unmasked, texture, quality in (
                (MASKED, "ANGLE (Broadcom, V3D 4.2.14.0, OpenGL ES 3.1 Mesa 24.2.8)", 4096, "low"),
                (MASKED, "ANGLE (Qualcomm, Adreno (TM) 330, OpenGL ES 3.0)", 4096, "low"),
                (MASKED, "ANGLE (Qualcomm, Adreno (TM) 640, OpenGL ES 3.2)", 4096, "high"),
                ("Generic Renderer", "", 4096, "low"), ("Generic Renderer", "", 8192, "high")):
            self.visit(plain=plain, unmasked=unmasked, texture=texture)
            self.assertEqual(self.ask("get quality"), f"quality = {quality}", unmasked or plain)
            self.assertEqual(self.browser.run("window.isUnmasked ?? false"), plain == MASKED)
