from arboretum_server.cli import main

main()
