"""The picture follows the page's theme and density, and shows any name as text."""

from playwright.sync_api import expect

INK = """({firstChild: canvas}) => {
    const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, 24);
    const solid = data.filter((_, k) => k % 4 == 0 && data[k + 3] == 255);
    return solid.reduce((sum, red) => sum + red, 0) / solid.length;
}"""  # how light the headings are
DENSITY = "({firstChild: canvas}) => canvas.width / canvas.getBoundingClientRect().width"


def test_the_picture_follows_the_theme_both_ways(open_notebook):
    notebook = open_notebook("themes.ipynb", "pass")
    lab = notebook.open_lab("sigmoid()")
    light = lab.pixels()
    assert lab.picture.evaluate(INK) < 60
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    assert lab.comes_true(lambda: lab.picture.evaluate(INK) > 200)
    lab = notebook.open_lab("sigmoid()")
    assert lab.picture.evaluate(INK) > 200
    notebook.command("apputils:change-theme", theme="JupyterLab Light")
    assert lab.comes_true(lambda: lab.pixels() == light)


def test_a_dense_screen_gets_a_sharp_picture_with_names_in_any_script(open_notebook):
    notebook = open_notebook("names.ipynb", "pass", density=2)
    notebook.page.evaluate("""() => {
        const {prototype} = CanvasRenderingContext2D, {fillText} = prototype;
        window.written = [];
        prototype.fillText = function (words, ...place) {
            written.push(words);
            fillText.call(this, words, ...place);
        };
    }""")

    def with_a_column_named(name):
        rows = [f"{k % 7 / 2},{k % 5 / 2},{'<i>a' if k % 2 else 'b'}" for k in range(40)]
        text = "\n".join([f"{name},<b>x</b>,kind", *rows])
        notebook.path.with_name("names.csv").write_text(text, encoding="utf-8")
        return notebook.open_lab("logistic(data=read_table('names.csv'), epochs=5)")

    boxes_would_look_the_same = with_a_column_named("花の幅").pixels()
    lab = with_a_column_named("葉の長")
    assert lab.pixels() != boxes_would_look_the_same
    assert {"葉の長", "<b>x</b>", "<i>a"} <= set(notebook.page.evaluate("written"))
    assert abs(lab.picture.evaluate(DENSITY) - 2) < 0.01
    lab.picture.hover(position={"x": 200, "y": 150})
    expect(lab.readout).to_contain_text("葉の長 = ")
    expect(lab.readout).to_contain_text("<b>x</b> = ")
    expect(lab.root.locator("b, i:not(:empty)")).to_have_count(0)
