export const brand = "Arboretum";
