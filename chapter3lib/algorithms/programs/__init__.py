"""Linear and quadratic programs (notebook 07): min ½xᵀQx + cᵀx subject to Ax ≤ h and Ex = e."""
