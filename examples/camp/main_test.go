package main

func Example() {
	main()
	// Output:
	// A frame after digging, the wall is gone for the player: true - for the server: false
	// When the reply comes, the chest has 3 and the bag 0
	// The party hears of 3 wood.
	// A frame after taking, the chest has 2 and the bag 1
	// To the friend, who has not opened it, the chest has 0
	// The player is drawn at 11: 0.72 from the raft, with the torch 0.50 ahead.
	// The player is drawn at 14: 0.72 from the raft, with the torch 0.50 ahead.
	// The player is drawn at 17: 0.72 from the raft, with the torch 0.50 ahead.
	// Corrections on the way: 0
}
