<# The preamble, with the functions that pages.typ calls. Bare numbers are millimetres or points. #>
#set document(title: << title|quoted >>, date: none)
#set page(margin: 0mm)
#set text(font: "Libertinus Serif", hyphenate: false, ligatures: false, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: << leading - 1 >>em, spacing: 0mm)

#let fonts = (
  text: (:),
  bold: (weight: "bold"),
  mono: (font: "DejaVu Sans Mono", weight: "bold"),
)

#let flow(..blocks) = stack(spacing: << gap >>mm, ..blocks)

#let sheet(width, height, x, y, body-width, frame, body) = page(width: width * 1mm, height: height * 1mm, {
  place(frame)
  place(dx: x * 1mm, dy: y * 1mm, box(width: body-width * 1mm, body))
})

#let paragraph(size, colour, body) = block(width: 100%, text(size * 1pt, rgb(colour), body))

#let headline(size, colour, body) = pad(top: << heading_space >>mm, paragraph(size, colour, strong(body)))

#let items(size, numbered, ..bodies) = text(size * 1pt, grid(
  columns: (<< item_indent >>mm, 1fr),
  row-gutter: << item_gap >>mm + << leading - 1 >>em,
  ..bodies.pos().enumerate(start: 1).map(((n, body)) => (if numbered { strong[#n.] } else [•], body)).flatten(),
))

#let side-by-side(widths, ..stacks) = grid(columns: widths.map(w => w * 1mm), column-gutter: << gutter >>mm, ..stacks)

// All the paths of a drawing are one SVG image, with a millimetre to spare for the strokes at its edges.
#let drawing(width, height, svg, ..labels) = block(width: width * 1mm, height: height * 1mm, {
  set text(top-edge: "baseline", bottom-edge: "baseline")
  if svg != none {
    place(dx: -1mm, dy: -1mm, image(bytes(svg), format: "svg", width: (width + 2) * 1mm, height: (height + 2) * 1mm))
  }
  labels.pos().join()
})

// `shift` is the share of the body's width that lies before the point (x, y).
#let at(x, y, side, turned, body) = {
  let shift = (left: 0%, center: 50%, right: 100%).at(side)
  if turned {
    place(dx: x * 1mm, dy: y * 1mm, rotate(180deg, origin: top + left, body))
  } else {
    place((left: left, center: center, right: right).at(side), dx: x * 1mm - shift, dy: y * 1mm, body)
  }
}

#let tag(x, y, size, font, side, colour, turned, body) = at(
  x, y, side, turned, text(size * 1pt, rgb(colour), ..fonts.at(font), body),
)

#let letters(x, y, size, pitch, colour, turned, body) = {
  let spare = pitch - << mono_advance >> * size * 1pt / 1mm
  let row = text(size * 1pt, rgb(colour), ..fonts.mono, tracking: spare * 1mm, body)
  at(x + if turned { -spare / 2 } else { spare / 2 }, y, "left", turned, box(width: 2 * body.len() * pitch * 1mm, row))
}

<< pages >>
