// OFFSET loads an index, and turns it into the offset of a block of 128 bytes in a table.
#define OFFSET(index, r) \
	MOVWLZX index, r                \
	ANDL    $(const_TableSize-1), r \
	SHLL    $7, r
