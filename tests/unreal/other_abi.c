/* A library from some other release. */
unsigned attune_abi_version(void)
{
	return 9999;
}
