"""The glossary's links, clicked in JupyterLab."""

from playwright.sync_api import expect


def test_links_lead_to_their_headings(lab):
    with lab.open("00_start_here.ipynb") as notebook:
        page = notebook.page
        notebook.show_cell(0)
        page.evaluate("void jupyterapp.commands.execute('docmanager:open', {path: 'glossary.md'})")
        glossary = page.locator(".jp-MarkdownViewer")
        heading = glossary.get_by_role("heading", name="Notation")
        link = glossary.get_by_role("link", name="Notation", exact=True)
        expect(link).to_be_visible(timeout=30_000)
        expect(heading).not_to_be_in_viewport()
        link.click()
        expect(heading).to_be_in_viewport()
        glossary.locator("li:has(> strong:text-is('Active.')) a").click()
        taught = page.get_by_role("heading", name="A first constraint")
        expect(taught).to_be_in_viewport(timeout=30_000)
        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session")
