// Each sheet is an SVG picture that fills its page.
#let job = json("job.json")
#set document(title: job.title, date: none)
#set page(width: job.width * 1pt, height: job.height * 1pt, margin: 0pt)
#for sheet in job.sheets { page(image(sheet, width: 100%, height: 100%)) }
