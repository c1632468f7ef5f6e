from training.aspects.recipe import main

main()
