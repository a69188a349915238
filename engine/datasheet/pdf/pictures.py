"""Charts as pictures, drawn exactly as the PDF has them."""

import threading
from dataclasses import replace
from io import BytesIO

from engine.datasheet.model import Exhibit
from engine.datasheet.pdf.canvas import QuickCanvas
from engine.datasheet.pdf.charts import exhibit

PDFIUM = threading.Lock()  # the library must never be entered by two threads
DOTS_PER_POINT = 2.5  # 180 to the inch


def picture(block: Exhibit, width: float, tallest: float) -> bytes:
    """Its charts and their key as a PNG image, `width` points wide."""
    import pypdfium2

    drawn, pdf, png = exhibit(replace(block, title="", reading=""), width, tallest), BytesIO(), BytesIO()
    canvas = QuickCanvas(pdf, (width, drawn.height), pageCompression=False)
    drawn.drawOn(canvas, 0, 0)
    canvas.save()
    with PDFIUM, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        bitmap = document[0].render(DOTS_PER_POINT, rev_byteorder=True)
        image = bitmap.to_pil().convert("RGB")
        bitmap.close()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
