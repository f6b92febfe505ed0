// Each sheet is an SVG picture that fills its page. No user's text is ever read as Typst.
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, date: none)
#set page(width: job.width * 1pt, height: job.height * 1pt, margin: 0pt)
#for sheet in range(job.sheets) {
  page(image(str(sheet) + ".svg", width: 100%, height: 100%))
}
