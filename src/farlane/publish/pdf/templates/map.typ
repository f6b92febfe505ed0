// Each page is filled by one SVG picture.
#let job = json("job.json")
#set document(title: job.title, date: none)
#set page(width: job.width * 1pt, height: job.height * 1pt, margin: 0pt)
#set text(lang: "en", region: "gb")
#for file in job.pages { page(image(file, width: 100%, height: 100%, alt: "The chart of " + job.title)) }
