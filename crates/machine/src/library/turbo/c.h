// What only Turbo C has.

const double CLK_TCK = 18.2;
const double CLOCKS_PER_SEC = 18.2;
