// Usage: PROGRAM PLUGIN_FOLDER TEST_PREFIX
#include "Misc/AutomationTest.h"
#include "Modules/ModuleManager.h"

int main(int ArgumentCount, char** Arguments)
{
	check(ArgumentCount == 3);
	StandIn::StartModules(Arguments[1]);
	return FAutomationTestBase::StandInRunAll(Arguments[2]) ? 0 : 1;
}
