#include "textflag.h"

TEXT ·span(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD size+8(FP), R1
	PRFM (R0), PLDL1KEEP
	ADD  R1>>1, R0, R2
	PRFM (R2), PLDL1KEEP
	ADD  R1, R0
	SUB  $1, R0
	PRFM (R0), PLDL1KEEP
	RET
