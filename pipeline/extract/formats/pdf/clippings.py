"""Pictures of parts of pages, for a reader to check figures against."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pdfplumber

from pipeline.common.cores import on_all_cores
from pipeline.extract.formats.pdf.pictures import allowed_dpi
from schemas.transcript import Region

_DPI = 150
_PAGES_AT_A_TIME = 8


def clip(path: Path, regions: Sequence[Region]) -> Iterator[tuple[Region, bytes]]:
    """`regions` are in order of their pages."""
    pages = [list(on_page) for _, on_page in groupby(regions, key=lambda region: region.page)]
    batches = [pages[at : at + _PAGES_AT_A_TIME] for at in range(0, len(pages), _PAGES_AT_A_TIME)]
    for clipped in on_all_cores(partial(_clip_pages, path), batches, at_a_time=1):
        yield from clipped


def _clip_pages(path: Path, batch: list[list[Region]]) -> list[tuple[Region, bytes]]:
    wanted, clipped = {regions[0].page: regions for regions in batch}, []
    # pdfminer refuses, in many ways, some files that pdfium reads. The report then says that it has no picture.
    with suppress(Exception), pdfplumber.open(path, pages=list(wanted)) as pdf:
        for page in pdf.pages:
            picture = page.to_image(resolution=allowed_dpi(page.width, page.height, _DPI), antialias=True).original
            for region in wanted[page.page_number]:
                left, top, right, bottom = (
                    round(edge * size) for edge, size in zip(region.box, picture.size * 2, strict=True)
                )
                picture.crop((left, top, right, bottom)).save(jpeg := BytesIO(), "JPEG", quality=70)
                clipped.append((region, jpeg.getvalue()))
    return clipped
