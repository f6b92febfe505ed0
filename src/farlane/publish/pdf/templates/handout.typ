// Every height is given by the job, so that it is always one page.
#import "style.typ": *
#show: house
#let room = job.width * 1pt - 2 * job.margin * 1pt
#set page(margin: job.margin * 1pt)
#set block(spacing: 0pt)
#set text(size: 7.6pt)

#place(bottom, dy: 4pt, block(width: 100%, label-text[#job.copy #h(1fr) Farlane]))

#let aside = text(size: 8.5pt, fill: quiet)[#one-line(job.subtitle, room * 0.6) \ #job.date]
#block(height: job.heights.heading * 1pt, width: 100%, context {
  block(height: 31pt, width: 100%, inset: (bottom: 8pt), stroke: (bottom: 1pt + ink), align(bottom, grid(
    columns: (1fr, auto), align: bottom,
    text(size: 25pt, one-line(job.title, room - measure(aside).width - 12pt, least: 0.45)),
    align(right, aside),
  )))
  v(2pt)
  line(length: 100%, stroke: 0.3pt + ink)
})

#block(height: job.heights.chart * 1pt, width: 100%, {
  let chart = align(center, whole-chart())
  let row = job.legend-row * 1pt
  if job.legend-width == none {
    chart
    v(6pt)
    legend(job.legend-columns, row)
  } else {
    grid(
      columns: (1fr, job.legend-width * 1pt), align: horizon,
      chart, pad(left: 8pt, legend(1, row * 1.3)),
    )
  }
})

#let gutter = 12pt
#let column = (room - (job.columns - 1) * gutter) / job.columns
#let leading = job.line * 1pt

#let entry(place) = context {
  set text(top-edge: 0.75 * leading, bottom-edge: -0.25 * leading)
  set par(leading: 0pt)
  let label = if place.label != none { text(fill: quiet, size: 0.92em, lining(place.label)) + h(4pt) }
  let tag = h(3pt) + text(fill: quiet, style: "italic", place.tag)
  let indent = measure(label).width
  let name = one-line(place.name, column - indent - measure(box(tag)).width - 3pt, style: strong)
  block(height: leading, width: 100%, label + name + h(1fr) + tag)
  let fits(summary) = measure(block(width: column - indent, summary)).height < (job.lines - 0.5) * leading
  pad(left: indent, if job.lines > 1 { place.summaries.find(fits) })
}

#if job.key.len() > 0 {
  block(height: job.heights.key-heading * 1pt, width: 100%, inset: (top: 10pt), grid(
    columns: (auto, 1fr), column-gutter: 6pt, align: horizon,
    label-text(size: 10pt, fill: gold, job.key-title), line(length: 100%, stroke: hair),
  ))
  let height = job.row * 1pt
  grid(
    columns: (column,) * job.columns, column-gutter: gutter,
    ..job.key.chunks(calc.ceil(job.key.len() / job.columns)).map(places => grid(rows: height, columns: 100%, ..places.map(entry))),
  )
}
