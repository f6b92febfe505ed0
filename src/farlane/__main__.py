from farlane.cli.main import main

main()
