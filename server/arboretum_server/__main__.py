from arboretum_server.cli.main import main

main()
